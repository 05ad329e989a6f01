package dev.sluice.protocol;

import com.google.protobuf.ByteString;

/** Makes literals and parameters from JDK types, so that adapters need not name Protobuf's. */
public final class Values {
    public static final Value NULL = Value.getDefaultInstance();

    private Values() {}

    public static Value ofBoolean(boolean value) {
        return ofInteger(value ? 1 : 0);
    }

    /** An integer, a date or the unscaled value of a decimal. */
    public static Value ofInteger(long value) {
        return Value.newBuilder().setInteger(value).build();
    }

    public static Value ofFloating(double value) {
        return Value.newBuilder().setFloating(value).build();
    }

    public static Value ofText(byte[] value) {
        return Value.newBuilder().setText(ByteString.copyFrom(value)).build();
    }

    public static boolean isNull(Value value) {
        return value.getContentCase() == Value.ContentCase.CONTENT_NOT_SET;
    }

    /** Whether the value is held in the field that the type calls for. */
    public static boolean fits(Value value, Type type) {
        if (isNull(value)) {
            return true;
        }
        if (Types.isText(type)) {
            return value.hasText();
        }
        return Types.isFloating(type) ? value.hasFloating() : value.hasInteger();
    }
}
