package dev.sluice.scan.orc;

import dev.sluice.protocol.Reason;
import dev.sluice.protocol.Type;
import dev.sluice.protocol.TypeKind;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ValueRange;
import dev.sluice.scan.memory.MemoryAccount;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream;

/** Puts together the decoder that a column's encoding in one stripe calls for. */
final class Encodings {
    private final Stripe stripe;
    private final Schema.Leaf leaf;
    private final MemoryAccount memory;
    private final ColumnEncoding encoding;

    Encodings(Stripe stripe, Schema.Leaf leaf, MemoryAccount memory) {
        this.stripe = stripe;
        this.leaf = leaf;
        this.memory = memory;
        encoding = stripe.encoding(leaf.column());
    }

    ValueDecoder decoder(Storage storage, Type type, Writer writer, Clock clock) {
        boolean hasDictionary = encoding.getKind() == ColumnEncoding.Kind.DICTIONARY
                || encoding.getKind() == ColumnEncoding.Kind.DICTIONARY_V2;
        if (encoding.getUnknownFields().hasField(ColumnEncoding.KIND_FIELD_NUMBER)
                || (hasDictionary && storage != Storage.STRING && storage != Storage.CHAR)) {
            throw new HandBackException(Reason.UNSUPPORTED_ENCODING, "a column's encoding is not supported");
        }
        StreamInput data = open(Stream.Kind.DATA);
        return switch (storage) {
            case BOOLEAN -> new BooleanValues(new Bits(data, memory), memory);
            case BYTE -> new IntegerValues(new ByteRuns(data, memory));
            case INTEGER, DATE -> new IntegerValues(integers(data, true));
            case FLOAT -> new FloatingValues(data, Float.BYTES);
            case DOUBLE -> new FloatingValues(data, Double.BYTES);
            case DECIMAL ->
                writer.storesShortDecimalsAsIntegers()
                                && leaf.type().hasPrecision()
                                && leaf.type().getPrecision() <= ValueRange.LONG_DIGITS
                        ? new IntegerValues(new IntegerRunsV2(data, true, memory))
                        : new DecimalValues(data, integers(open(Stream.Kind.SECONDARY), true), type);
            case STRING, CHAR, BINARY -> hasDictionary ? dictionary(data) : text(data);
            case CLOCK_TIME, INSTANT ->
                new TimestampValues(
                        integers(data, true),
                        integers(open(Stream.Kind.SECONDARY), false),
                        clock,
                        type.getKind() == TypeKind.LOCAL_TIMESTAMP);
        };
    }

    private ValueDecoder dictionary(StreamInput ids) {
        int size = encoding.getDictionarySize();
        if (size < 0 || size > Math.min(stripe.rowCount(), Integer.MAX_VALUE - 1)) {
            throw HandBackException.corrupt("a dictionary has more entries than its stripe has rows");
        }
        return new DictionaryValues(integers(ids, false), text(open(Stream.Kind.DICTIONARY_DATA)), size, memory);
    }

    private TextValues text(StreamInput bytes) {
        return new TextValues(bytes, integers(open(Stream.Kind.LENGTH), false), leaf.type());
    }

    private Runs integers(StreamInput input, boolean signed) {
        return switch (encoding.getKind()) {
            case DIRECT, DICTIONARY -> new IntegerRunsV1(input, signed, memory);
            case DIRECT_V2, DICTIONARY_V2 -> new IntegerRunsV2(input, signed, memory);
        };
    }

    private StreamInput open(Stream.Kind kind) {
        return stripe.open(leaf.column(), kind);
    }
}
