package dev.sluice.scan.orc;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.CachedTail;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.StripeInformation;
import org.apache.orc.OrcProto.StripeStatistics;

/** Reads an ORC file's tail and lists the stripes as units. The format: https://orc.apache.org/specification/ORCv1/ */
public final class OrcFile {
    private OrcFile() {}

    public static List<Unit> units(ByteSource file, Fragment fragment, MemoryAccount memory) {
        // Hive leaves a file of no bytes for an empty bucket.
        if (file.length() == 0) {
            return List.of();
        }
        CachedTail source = new CachedTail(file, memory);
        FileTail tail = new FileTail(source, memory);
        Footer footer = tail.footer();
        if (footer.hasEncryption()) {
            throw new HandBackException(Reason.FILE_ENCRYPTED, "the file has encrypted columns");
        }
        checkStripes(footer, source.length());
        if (footer.getNumberOfRows() == 0) {
            return List.of();
        }
        ReadOptions options = fragment.getReadOptions();
        Writer writer = new Writer(tail.postScript(), footer);
        Schema schema = new Schema(footer.getTypesList(), options);
        List<Optional<OrcColumn>> columns = fragment.getColumnsList().stream()
                .map(column -> Optional.ofNullable(schema.find(column))
                        .map(leaf -> new OrcColumn(column.getType(), leaf, writer, options)))
                .toList();
        boolean usesStatistics =
                (fragment.getFiltersCount() + fragment.getJoinKeysCount() > 0 || fragment.hasAggregation())
                        && !columns.isEmpty()
                        && !options.getIgnoreStatistics()
                        && writer.isKnown();
        List<StripeStatistics> statistics = usesStatistics ? tail.stripeStatistics() : List.of();
        Stripe.Layout layout = new Stripe.Layout(source, tail.compression(), footer.getRowIndexStride());
        List<Unit> units = new ArrayList<>();
        for (int index = 0; index < footer.getStripesCount(); index++) {
            StripeInformation stripe = footer.getStripes(index);
            if (stripe.getNumberOfRows() > 0) {
                StripeStatistics stated = statistics.size() == footer.getStripesCount()
                        ? statistics.get(index)
                        : StripeStatistics.getDefaultInstance();
                units.add(new StripeUnit(layout, stripe, stated, columns));
            }
        }
        return List.copyOf(units);
    }

    /** Row counts are checked against each other because a scan that reads no stream has nothing else to stop it. */
    private static void checkStripes(Footer footer, long fileLength) {
        long rowsLeft = footer.getNumberOfRows();
        for (StripeInformation stripe : footer.getStripesList()) {
            long bytesLeft = fileLength;
            for (long part : new long[] {
                stripe.getOffset(), stripe.getIndexLength(), stripe.getDataLength(), stripe.getFooterLength()
            }) {
                bytesLeft = subtract(bytesLeft, part);
            }
            rowsLeft = subtract(rowsLeft, stripe.getNumberOfRows());
        }
        if (rowsLeft != 0) {
            throw HandBackException.corrupt("the stripes have fewer rows than the file");
        }
    }

    private static long subtract(long whole, long part) {
        if (part < 0 || part > whole) {
            throw HandBackException.corrupt("a stripe is larger than its file");
        }
        return whole - part;
    }
}
