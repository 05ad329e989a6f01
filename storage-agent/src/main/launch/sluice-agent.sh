#!/bin/sh
# Starts the agent in a JVM whose limits follow from the settings cpu and memory.
set -eu

home=$(dirname -- "$(readlink -f -- "$0")")
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# The JVM's own warnings go to standard error, so that they are not taken for options.
limits=$("$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx64m -Xlog:disable -Xlog:all=warning:stderr \
  -cp "$home/sluice-agent.jar" dev.sluice.agent.JvmOptionsCommand "$@")

# glibc would keep up to eight arenas for each core, and freed memory stays resident in each.
export MALLOC_ARENA_MAX=2

# shellcheck disable=SC2086 # One option is one word.
exec "$java" "@$home/jvm.options" $limits -jar "$home/sluice-agent.jar" "$@"
