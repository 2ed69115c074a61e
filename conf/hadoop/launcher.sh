# shellcheck shell=bash
# Shared by hadoop, hdfs, yarn and mapred, which replace the scripts of Apache's distribution.
export JAVA_HOME='{{home}}/software/java17' HADOOP_HOME='{{home}}/software/hadoop'
conf=${HADOOP_CONF_DIR:-'{{home}}/conf/hadoop'}
logger=${HADOOP_ROOT_LOGGER:-INFO,console}
while [[ ${1-} == --config || ${1-} == --loglevel ]]; do
  if [[ $1 == --config ]]; then conf=$2; else logger=$2,console; fi
  shift 2
done
command=${1-}
shift $(($# > 0))
# The jars come first, as the archive of shared classes requires.
class_path="$HADOOP_HOME/lib/*:$conf${HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}"

# Replaces the shell with a JVM that runs org.apache.hadoop.$1.
run() { run_class "org.apache.hadoop.$1" "${@:2}"; }

run_class() {
  local options
  read -ra options <<<"${HADOOP_OPTS-} ${HADOOP_CLIENT_OPTS-}"
  exec "$JAVA_HOME/bin/java" '@{{home}}/conf/hadoop/jvm.options' '@{{home}}/conf/hadoop/client.options' \
    "-Dhadoop.root.logger=$logger" "${options[@]}" -cp "$class_path" "$@"
}

# Runs a command that all four programs have, or a class by its name; else lists $1, the program's own commands.
run_common() {
  case $command in
    classpath) if (($# > 1)); then run util.Classpath "${@:2}"; else echo "$class_path"; fi ;;
    jar) run util.RunJar "${@:2}" ;;
    version) run util.VersionInfo ;;
    *.* | [[:upper:]]*) run_class "$command" "${@:2}" ;;
    *)
      echo "Usage: ${0##*/} [--config DIR] [--loglevel LEVEL] $1|classpath|jar|version|CLASS ..." >&2
      exit 1
      ;;
  esac
}
