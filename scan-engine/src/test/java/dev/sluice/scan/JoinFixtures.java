package dev.sluice.scan;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.FragmentBuilder;
import dev.sluice.protocol.JoinFilter;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.join.KeyCollector;
import dev.sluice.scan.TestFile.Field;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.stream.LongStream;

/** Join filters, and scans with them. */
final class JoinFixtures {
    /** So little that columns are read in small pieces, and skipped pages show in the bytes read. */
    private static final long MEMORY = 8 << 20;

    private JoinFixtures() {}

    static JoinFilter filterOf(LongStream keys) {
        return filterOf(keys.mapToObj(BigInteger::valueOf).toList());
    }

    static JoinFilter filterOf(Collection<?> keys) {
        KeyCollector collector = new KeyCollector();
        for (Object key : keys) {
            if (key instanceof String text) {
                collector.add(TestFile.bytes(text), 0, text.length());
            } else {
                collector.add(((BigInteger) key).longValueExact());
            }
        }
        return collector.build().filter;
    }

    static FragmentBuilder joinOn(Field key, Field projected) {
        FragmentBuilder builder = new FragmentBuilder();
        return builder.joinFilter(Fixtures.column(builder, key)).project(Fixtures.column(builder, projected));
    }

    /** For a file of either format. */
    static ScanResult scan(byte[] file, Fragment fragment, JoinFilter... filters) {
        ScanRequest.Builder request =
                file[0] == 'O' ? OrcTestFile.request(file, fragment) : ScanResult.request(file, fragment);
        return ScanResult.of(file, request.addAllJoinFilters(List.of(filters)).build(), MEMORY);
    }
}
