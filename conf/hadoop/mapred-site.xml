<?xml version="1.0"?>
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property>
    <name>mapreduce.application.classpath</name>
    <value>{{home}}/software/hadoop/lib/*,{{home}}/conf/hadoop</value>
  </property>
  <!-- Version 2 shows the output of a job that has not finished. -->
  <property><name>mapreduce.fileoutputcommitter.algorithm.version</name><value>1</value></property>

  <!-- The archive of shared classes applies only where the class path begins with Hadoop's jars. -->
  <property>
    <name>yarn.app.mapreduce.am.admin-command-opts</name>
    <value>@{{home}}/conf/hadoop/jvm.options {{guardOption}} -cp {{home}}/software/hadoop/lib/*:$CLASSPATH</value>
  </property>
  <property>
    <name>mapreduce.admin.map.child.java.opts</name>
    <value>@{{home}}/conf/hadoop/jvm.options -cp {{home}}/software/hadoop/lib/*:$CLASSPATH</value>
  </property>
  <property>
    <name>mapreduce.admin.reduce.child.java.opts</name>
    <value>@{{home}}/conf/hadoop/jvm.options -cp {{home}}/software/hadoop/lib/*:$CLASSPATH</value>
  </property>

  <property><name>mapreduce.jobhistory.address</name><value>127.0.0.1:{{ports['jobhistory-ipc']}}</value></property>
  <property><name>mapreduce.jobhistory.webapp.address</name><value>127.0.0.1:{{ports.jobhistory}}</value></property>
  <property>
    <name>mapreduce.jobhistory.admin.address</name>
    <value>127.0.0.1:{{ports['jobhistory-admin']}}</value>
  </property>
  <property><name>mapreduce.jobhistory.webapp.rest-csrf.enabled</name><value>true</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>1</value></property>
  <!-- Streaming cannot locate its own jar if the real path has a space. -->
  <property>
    <name>stream.shipped.hadoopstreaming</name>
    <value>{{home}}/software/hadoop/lib/hadoop-streaming-3.4.2.jar</value>
  </property>

  <xi:include href="{{home}}/overrides/mapred-site.xml"><xi:fallback/></xi:include>
</configuration>
