package dev.sluice.protocol.join;

import dev.sluice.protocol.JoinFilter;

/** A filter with its set inline, however large, and how many distinct keys it was made from. */
public final class CountedFilter {
    public final JoinFilter filter;
    public final long keyCount;

    public CountedFilter(JoinFilter.Builder filter, long keyCount) {
        this.filter = filter.build();
        this.keyCount = keyCount;
    }
}
