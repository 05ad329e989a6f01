package dev.sluice.client.join;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.sluice.protocol.Type;
import dev.sluice.protocol.Types;
import dev.sluice.protocol.join.KeyCollector;

/**
 * Makes a filter from the keys of a join's build side, in any order and with duplicates. NULLs are left out. With no key
 * the filter rejects every row, and with more than {@link KeyCollector#MAX_KEYS} distinct ones it may be only a range.
 * One thread at a time may use it.
 */
public final class KeyFilterBuilder {
    private final Type keyType;
    private final boolean text;
    private final KeyCollector keys = new KeyCollector();

    public KeyFilterBuilder(Type keyType) {
        checkArgument(supports(keyType), "No join filter for keys of kind %s", keyType.getKind());
        this.keyType = keyType;
        text = Types.isText(keyType);
    }

    public static boolean supports(Type type) {
        return Types.isJoinKey(type);
    }

    /** An integer, a date, a timestamp or the unscaled value of a decimal. */
    public void add(long key) {
        checkState(!text, "The keys are text");
        keys.add(key);
    }

    /** The bytes are not kept. */
    public void add(byte[] bytes, int offset, int length) {
        checkState(text, "The keys are numbers");
        keys.add(bytes, offset, length);
    }

    public KeyFilter build() {
        return new KeyFilter(keyType, keys.build());
    }
}
