<?xml version="1.0"?>
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>fs.defaultFS</name><value>hdfs://127.0.0.1:{{ports.hdfs}}</value></property>
  <property><name>hadoop.tmp.dir</name><value>{{home}}/data/tmp</value></property>
  <property><name>io.file.buffer.size</name><value>131072</value></property>
  <!-- Enforces hadoop-policy.xml. -->
  <property><name>hadoop.security.authorization</name><value>true</value></property>

  <xi:include href="{{home}}/overrides/core-site.xml"><xi:fallback/></xi:include>
</configuration>
