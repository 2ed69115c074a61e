<?xml version="1.0"?>
<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <property><name>yarn.resourcemanager.hostname</name><value>127.0.0.1</value></property>
  <property><name>yarn.resourcemanager.address</name><value>127.0.0.1:{{ports.yarn}}</value></property>
  <property>
    <name>yarn.resourcemanager.scheduler.address</name>
    <value>127.0.0.1:{{ports['yarn-scheduler']}}</value>
  </property>
  <property>
    <name>yarn.resourcemanager.resource-tracker.address</name>
    <value>127.0.0.1:{{ports['yarn-tracker']}}</value>
  </property>
  <property><name>yarn.resourcemanager.admin.address</name><value>127.0.0.1:{{ports['yarn-admin']}}</value></property>
  <property>
    <name>yarn.resourcemanager.webapp.address</name>
    <value>127.0.0.1:{{ports.resourcemanager}}</value>
  </property>
  <property><name>yarn.nodemanager.hostname</name><value>127.0.0.1</value></property>
  <property><name>yarn.resourcemanager.webapp.rest-csrf.enabled</name><value>true</value></property>
  <property><name>yarn.nodemanager.webapp.rest-csrf.enabled</name><value>true</value></property>

  <property><name>yarn.nodemanager.resource.memory-mb</name><value>{{memory.yarn}}</value></property>
  <property><name>yarn.nodemanager.resource.cpu-vcores</name><value>{{cores}}</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>256</value></property>
  <property><name>yarn.scheduler.maximum-allocation-mb</name><value>{{memory.yarn}}</value></property>
  <property><name>yarn.scheduler.maximum-allocation-vcores</name><value>{{cores}}</value></property>
  <!-- Node and Java reserve far more address space than they use. -->
  <property><name>yarn.nodemanager.vmem-check-enabled</name><value>false</value></property>
  <!-- By default a disk that is 90% full stalls every job, however much space is free. -->
  <property>
    <name>yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage</name>
    <value>100</value>
  </property>
  <property><name>yarn.nodemanager.disk-health-checker.min-free-space-per-disk-mb</name><value>256</value></property>
  <property><name>yarn.nodemanager.disk-health-checker.interval-ms</name><value>10000</value></property>
  <property><name>yarn.nodemanager.localizer.cache.target-size-mb</name><value>2048</value></property>

  <!-- The default is in /tmp, where another account could create it first. -->
  <property>
    <name>yarn.node-attribute.fs-store.root-dir</name>
    <value>file://{{home}}/data/yarn/node-attributes</value>
  </property>

  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>
  <property>
    <name>yarn.application.classpath</name>
    <value>{{home}}/software/hadoop/lib/*,{{home}}/conf/hadoop</value>
  </property>
  <!-- MILLRACE_SERVICE identifies the containers, so that the supervisor can terminate those of a killed NodeManager. -->
  <property>
    <name>yarn.nodemanager.env-whitelist</name>
    <value>JAVA_HOME,HADOOP_HOME,HADOOP_CONF_DIR,PATH,LANG,MILLRACE_SERVICE</value>
  </property>

  <property><name>yarn.log-aggregation-enable</name><value>true</value></property>
  <property><name>yarn.log-aggregation.retain-seconds</name><value>604800</value></property>
  <property>
    <name>yarn.log.server.url</name>
    <value>http://127.0.0.1:{{ports.jobhistory}}/jobhistory/logs</value>
  </property>
  <property><name>yarn.resourcemanager.max-completed-applications</name><value>200</value></property>

  <!-- Containers are allocated on heartbeats, and on one machine a missed heartbeat means that the process has died. -->
  <property><name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name><value>100</value></property>
  <property><name>yarn.client.application-client-protocol.poll-interval-ms</name><value>50</value></property>
  <property><name>yarn.nm.liveness-monitor.expiry-interval-ms</name><value>30000</value></property>
  <property><name>yarn.am.liveness-monitor.expiry-interval-ms</name><value>60000</value></property>
  <property><name>yarn.client.nodemanager-connect.max-wait-ms</name><value>20000</value></property>
  <property><name>yarn.client.nodemanager-connect.retry-interval-ms</name><value>2000</value></property>
  <property><name>yarn.nodemanager.process-kill-wait.ms</name><value>1000</value></property>
  <property><name>yarn.resourcemanager.connect.max-wait.ms</name><value>5000</value></property>
  <property><name>yarn.resourcemanager.connect.retry-interval.ms</name><value>1000</value></property>
  <property><name>yarn.nodemanager.resourcemanager.connect.max-wait.ms</name><value>-1</value></property>

  <xi:include href="{{home}}/overrides/yarn-site.xml"><xi:fallback/></xi:include>
</configuration>
