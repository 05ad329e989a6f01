package dev.sluice.protocol;

/** The types of the protocol, and questions about them. */
public final class Types {
    public static final int MAX_DECIMAL_PRECISION = 38;

    public static final Type BOOLEAN = of(TypeKind.BOOLEAN);
    public static final Type INT8 = of(TypeKind.INT8);
    public static final Type INT16 = of(TypeKind.INT16);
    public static final Type INT32 = of(TypeKind.INT32);
    public static final Type INT64 = of(TypeKind.INT64);
    public static final Type FLOAT64 = of(TypeKind.FLOAT64);
    public static final Type DATE = of(TypeKind.DATE);
    public static final Type STRING = of(TypeKind.STRING);
    public static final Type FLOAT32 = of(TypeKind.FLOAT32);
    public static final Type BINARY = of(TypeKind.BINARY);
    public static final Type TIMESTAMP = of(TypeKind.TIMESTAMP);
    public static final Type LOCAL_TIMESTAMP = of(TypeKind.LOCAL_TIMESTAMP);

    private static final int MAX_KEY_PRECISION = 18;

    private Types() {}

    public static Type decimal(int precision, int scale) {
        return Type.newBuilder()
                .setKind(TypeKind.DECIMAL)
                .setPrecision(precision)
                .setScale(scale)
                .build();
    }

    public static boolean isInteger(Type type) {
        TypeKind kind = type.getKind();
        return kind == TypeKind.INT8 || kind == TypeKind.INT16 || kind == TypeKind.INT32 || kind == TypeKind.INT64;
    }

    public static boolean isDecimal(Type type) {
        return type.getKind() == TypeKind.DECIMAL;
    }

    public static boolean isFloating(Type type) {
        return type.getKind() == TypeKind.FLOAT64 || type.getKind() == TypeKind.FLOAT32;
    }

    /** Whether values are sequences of bytes. */
    public static boolean isText(Type type) {
        return type.getKind() == TypeKind.STRING || type.getKind() == TypeKind.BINARY;
    }

    /** Integers and decimals: a whole number and a scale, which is 0 for integers. */
    public static boolean isExact(Type type) {
        return isInteger(type) || isDecimal(type);
    }

    /** Whether a join filter can test values of this type: text, and whole numbers that fit a {@code long}. */
    public static boolean isJoinKey(Type type) {
        return isValid(type) && !isFloating(type) && !type.equals(BOOLEAN) && type.getPrecision() <= MAX_KEY_PRECISION;
    }

    public static boolean isValid(Type type) {
        if (isDecimal(type)) {
            return type.getPrecision() >= 1
                    && type.getPrecision() <= MAX_DECIMAL_PRECISION
                    && type.getScale() >= 0
                    && type.getScale() <= type.getPrecision();
        }
        return type.getKind() != TypeKind.TYPE_KIND_UNSPECIFIED
                && type.getKind() != TypeKind.UNRECOGNIZED
                && type.getPrecision() == 0
                && type.getScale() == 0;
    }

    /** Whether values of the two types can be compared as they are stored. */
    public static boolean areComparable(Type left, Type right) {
        return left.getKind() == right.getKind() && left.getScale() == right.getScale();
    }

    private static Type of(TypeKind kind) {
        return Type.newBuilder().setKind(kind).build();
    }
}
