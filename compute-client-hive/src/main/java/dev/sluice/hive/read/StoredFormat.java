package dev.sluice.hive.read;

import dev.sluice.client.DeclinedException;
import dev.sluice.hive.version.HiveVersions;
import dev.sluice.protocol.EarlyDates;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Matching;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.Zones;
import java.io.IOException;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcSerde;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** The file formats that agents read, and how Hive's own readers treat them. */
public enum StoredFormat {
    ORC(FileFormat.ORC, UnitAnchor.STRIPE_START, OrcInputFormat.class, Orc.class, OrcSerde.class),
    PARQUET(
            FileFormat.PARQUET,
            UnitAnchor.FIRST_DATA_PAGE,
            MapredParquetInputFormat.class,
            Parquet.class,
            ParquetHiveSerDe.class);

    public final FileFormat format;
    public final UnitAnchor anchor;
    private final Class<?> stock;
    private final Class<? extends InputFormat<?, ?>> replacement;
    private final Class<?> serde;

    StoredFormat(
            FileFormat format,
            UnitAnchor anchor,
            Class<?> stock,
            Class<? extends InputFormat<?, ?>> replacement,
            Class<?> serde) {
        this.format = format;
        this.anchor = anchor;
        this.stock = stock;
        this.replacement = replacement;
        this.serde = serde;
    }

    /** A subclass of Hive's input format may read differently, so it does not count. */
    public static StoredFormat of(PartitionDesc partition) throws DeclinedException {
        Class<?> input = partition.getInputFileFormatClass();
        for (StoredFormat candidate : values()) {
            if (input == candidate.stock && candidate.serde.getName().equals(partition.getDeserializerClassName())) {
                return candidate;
            }
        }
        throw new DeclinedException(Reason.UNSUPPORTED_FORMAT, input.getSimpleName());
    }

    /** Changes one query's plan, not the table. */
    public void replaceReader(PartitionDesc partition) {
        partition.setInputFileFormatClass(replacement);
    }

    /** Tasks call this again with the settings that Hive's reader would get, which can differ from the planner's. */
    public Fragment withReadOptions(Fragment fragment, Configuration settings) {
        ReadOptions.Builder options = ReadOptions.newBuilder()
                .setEarlyDates(EarlyDates.EARLY_DATES_HAND_BACK)
                .setIgnoreStatistics(!HiveVersions.usesFileStatistics(settings))
                // Apache ORC turns a FLOAT into a DOUBLE by way of its text.
                .setWidening(fragment.getColumnsList().stream()
                        .noneMatch(column -> column.getType().equals(Types.FLOAT64)));
        if (this == ORC) {
            options.setCaseSensitive(settings.getBoolean("orc.schema.evolution.case.sensitive", true))
                    .setMatching(
                            settings.getBoolean("orc.force.positional.evolution", false)
                                    ? Matching.MATCHING_BY_POSITION
                                    : Matching.MATCHING_BY_POSITION_IF_UNNAMED);
        }
        if (convertsTimestamps(fragment)) {
            options.setInstantsAsReadings(true).setReaderZone(Zones.describe(TimeZone.getDefault()));
        }
        return fragment.toBuilder().setReadOptions(options).build();
    }

    /** Whether the fragment reads values that Hive moves between time zones. */
    public boolean convertsTimestamps(Fragment fragment) {
        return this == PARQUET
                && fragment.getColumnsList().stream()
                        .anyMatch(column -> column.getType().equals(Types.LOCAL_TIMESTAMP));
    }

    /** Makes Hive's splits, so that grouping and dynamic partition pruning work as ever. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Hive declares rows, and returns batches to a vectorized plan.
    public static final class Orc extends OrcInputFormat {
        @Override
        public RecordReader getRecordReader(InputSplit split, JobConf job, Reporter reporter) throws IOException {
            return SplitReader.open(ORC, (FileSplit) split, job, reporter, range ->
                    (RecordReader) super.getRecordReader(range, job, reporter));
        }
    }

    /** As {@link Orc}. */
    @SuppressWarnings({"rawtypes", "unchecked"})
    public static final class Parquet extends MapredParquetInputFormat {
        @Override
        public RecordReader getRecordReader(InputSplit split, JobConf job, Reporter reporter) throws IOException {
            return SplitReader.open(PARQUET, (FileSplit) split, job, reporter, range ->
                    (RecordReader) super.getRecordReader(range, job, reporter));
        }
    }
}
