package dev.sluice.hive.join;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.protocol.Type;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Where a running task finds the contents of one join filter. It travels in Hive's plan, so Kryo must be able to copy it. */
public interface KeySource {
    /** The route is the operator that follows the scan, and all operators must have been initialized. */
    KeyFilter read(Type keyType, Operator<?> route, Configuration task) throws DeclinedException, HiveException;
}
