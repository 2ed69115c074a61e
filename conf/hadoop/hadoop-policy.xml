<?xml version="1.0"?>
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <!-- Application masters cannot be bound to loopback, and without Kerberos they do not authenticate callers. -->
  <!-- So they accept calls only from this machine. Tez connects to its master by host name. -->
  <property><name>security.service.authorization.default.hosts</name><value>127.0.0.1,{{hostname}}</value></property>

  <xi:include href="{{home}}/overrides/hadoop-policy.xml"><xi:fallback/></xi:include>
</configuration>
