<?xml version="1.0"?>
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <!-- The containers read Tez from the disk, so that no session has to upload it. -->
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.use.cluster.hadoop-libs</name><value>true</value></property>
  <property>
    <name>tez.cluster.additional.classpath.prefix</name>
    <value>{{home}}/software/hadoop/lib/*:{{home}}/software/hive/tez/*:{{home}}/conf/hadoop</value>
  </property>
  <property>
    <name>tez.am.launch.cluster-default.cmd-opts</name>
    <value>@{{home}}/conf/hadoop/jvm.options {{guardOption}}</value>
  </property>
  <property>
    <name>tez.task.launch.cluster-default.cmd-opts</name>
    <value>@{{home}}/conf/hadoop/jvm.options</value>
  </property>
  <property><name>tez.am.launch.cmd-opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</value></property>
  <property><name>tez.am.resource.memory.mb</name><value>1024</value></property>
  <property><name>tez.am.tez-ui.webservice.enable</name><value>false</value></property>

  <!-- An idle session releases its memory to YARN; Hive opens another for the next query. -->
  <property><name>tez.session.am.dag.submit.timeout.secs</name><value>60</value></property>
  <property><name>tez.am.sleep.time.before.exit.millis</name><value>0</value></property>
  <property><name>tez.am.am-rm.heartbeat.interval-ms.max</name><value>100</value></property>

  <xi:include href="{{home}}/overrides/tez-site.xml"><xi:fallback/></xi:include>
</configuration>
