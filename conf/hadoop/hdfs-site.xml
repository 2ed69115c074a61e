<?xml version="1.0"?>
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>dfs.replication</name><value>1</value></property>
  <property><name>dfs.namenode.name.dir</name><value>file://{{home}}/data/hdfs/name</value></property>
  <property><name>dfs.datanode.data.dir</name><value>file://{{home}}/data/hdfs/data</value></property>

  <property><name>dfs.namenode.http-address</name><value>127.0.0.1:{{ports.namenode}}</value></property>
  <property><name>dfs.datanode.hostname</name><value>127.0.0.1</value></property>
  <property><name>dfs.datanode.address</name><value>127.0.0.1:{{ports['datanode-transfer']}}</value></property>
  <property><name>dfs.datanode.http.address</name><value>127.0.0.1:{{ports.datanode}}</value></property>
  <property><name>dfs.datanode.ipc.address</name><value>127.0.0.1:{{ports['datanode-ipc']}}</value></property>
  <property><name>dfs.webhdfs.rest-csrf.enabled</name><value>true</value></property>

  <!-- With one DataNode there are no others to wait for. -->
  <property><name>dfs.namenode.safemode.extension</name><value>0</value></property>
  <property><name>dfs.heartbeat.interval</name><value>1s</value></property>
  <!-- The retry delay for closing a file whose last block has not yet been reported to the NameNode. -->
  <property><name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name><value>10</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.retries</name><value>12</value></property>
  <!-- A file's checksum is then the plain CRC-32 of its bytes, which an upload can be checked against. -->
  <property><name>dfs.checksum.type</name><value>CRC32</value></property>
  <property><name>dfs.checksum.combine.mode</name><value>COMPOSITE_CRC</value></property>
  <!-- A block that is the only copy should survive a power failure. -->
  <property><name>dfs.datanode.synconclose</name><value>true</value></property>
  <!-- The NameNode merges its edit log into the image at each start, and keeps few of them afterwards. -->
  <property><name>dfs.namenode.num.extra.edits.retained</name><value>10000</value></property>

  <xi:include href="{{home}}/overrides/hdfs-site.xml"><xi:fallback/></xi:include>
</configuration>
