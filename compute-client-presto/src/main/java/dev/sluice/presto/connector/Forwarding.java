package dev.sluice.presto.connector;

import com.facebook.presto.common.predicate.TupleDomain;
import com.facebook.presto.spi.Constraint;
import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.StandardErrorCode;
import dev.sluice.presto.handle.SluiceColumn;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes on every call of an interface, default methods included, which a hand-written delegate can miss. */
final class Forwarding {
    /** Answers the methods of one name in place of the delegate. */
    interface Answer {
        Object to(Object[] arguments);
    }

    private static final Object[] NO_ARGUMENTS = {};

    private Forwarding() {}

    /** A call that has no answer here and carries one of Sluice's columns is refused, since Hive would misread it. */
    static <T> T to(T delegate, Class<T> type, Map<String, Answer> answers) {
        InvocationHandler handler = (proxy, method, given) -> {
            Object[] arguments = given == null ? NO_ARGUMENTS : given;
            Answer answer = answers.get(method.getName());
            if (answer != null) {
                return answer.to(arguments);
            }
            if (Arrays.stream(arguments).anyMatch(Forwarding::holdsSluiceColumn)) {
                throw new PrestoException(
                        StandardErrorCode.NOT_SUPPORTED,
                        "Sluice cannot pass " + method.getName()
                                + " on for a pushed scan. Set the catalog's session property"
                                + " sluice_mode to 'off' for this statement.");
            }
            try {
                return method.invoke(delegate, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return type.cast(Proxy.newProxyInstance(Forwarding.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static boolean holdsSluiceColumn(@Nullable Object argument) {
        if (argument instanceof Optional) {
            return holdsSluiceColumn(((Optional<?>) argument).orElse(null));
        }
        if (argument instanceof Constraint) {
            return holdsSluiceColumn(((Constraint<?>) argument).getSummary());
        }
        if (argument instanceof TupleDomain) {
            return holdsSluiceColumn(((TupleDomain<?>) argument).getDomains().map(Map::keySet));
        }
        return argument instanceof Collection
                ? ((Collection<?>) argument).stream().anyMatch(Forwarding::holdsSluiceColumn)
                : argument instanceof SluiceColumn;
    }
}
