package dev.sluice.presto.read;

import com.facebook.presto.hive.HiveSplit;
import com.facebook.presto.hive.HiveStorageFormat;
import com.facebook.presto.hive.TableToPartitionMapping;
import com.facebook.presto.hive.metastore.StorageFormat;
import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.UnitAnchor;
import org.jspecify.annotations.Nullable;

/** The file formats that agents read. */
public enum StoredFormat {
    ORC(HiveStorageFormat.ORC, FileFormat.ORC, UnitAnchor.STRIPE_START),
    PARQUET(HiveStorageFormat.PARQUET, FileFormat.PARQUET, UnitAnchor.FIRST_DATA_PAGE);

    final FileFormat format;
    final UnitAnchor anchor;
    private final String serde;
    private final String inputFormat;

    StoredFormat(HiveStorageFormat stock, FileFormat format, UnitAnchor anchor) {
        serde = stock.getSerDe();
        inputFormat = stock.getInputFormat();
        this.format = format;
        this.anchor = anchor;
    }

    /** Null stands for a format that Presto has no name for. */
    public static StoredFormat of(@Nullable HiveStorageFormat table) throws DeclinedException {
        return table == null ? of("", "") : of(table.getSerDe(), table.getInputFormat());
    }

    /** Also declines the splits whose rows Presto changes or picks after reading them. */
    static StoredFormat of(HiveSplit split) throws DeclinedException {
        TableToPartitionMapping mapping = split.getTableToPartitionMapping();
        if (!mapping.getPartitionSchemaDifference().isEmpty()
                || mapping.getTableToPartitionColumns().isPresent()) {
            throw new DeclinedException(Reason.SCHEMA_MISMATCH);
        }
        if (split.getEncryptionInformation().isPresent()) {
            throw new DeclinedException(Reason.FILE_ENCRYPTED);
        }
        if (split.getBucketConversion().isPresent()
                || !split.getFileSplit().getCustomSplitInfo().isEmpty()) {
            throw new DeclinedException(Reason.UNSUPPORTED_SCAN);
        }
        StorageFormat stored = split.getStorage().getStorageFormat();
        return of(stored.getSerDeNullable(), stored.getInputFormatNullable());
    }

    /** Another input format over the same files, such as Hudi's, may read them differently. */
    private static StoredFormat of(@Nullable String serde, @Nullable String inputFormat) throws DeclinedException {
        for (StoredFormat candidate : values()) {
            if (candidate.serde.equals(serde) && candidate.inputFormat.equals(inputFormat)) {
                return candidate;
            }
        }
        throw new DeclinedException(Reason.UNSUPPORTED_FORMAT, "neither ORC nor Parquet");
    }
}
