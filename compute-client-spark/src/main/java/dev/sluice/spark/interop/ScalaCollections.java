package dev.sluice.spark.interop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.List$;
import scala.collection.immutable.Map$;

/** Conversions whose source is the same for Scala 2.12 and 2.13, which disagree on what a {@code Seq} is. */
public final class ScalaCollections {
    private ScalaCollections() {}

    public static <T> List<T> toJava(scala.collection.Iterable<? extends T> elements) {
        List<T> list = new ArrayList<>();
        elements.foreach(list::add);
        return list;
    }

    public static <T> scala.collection.immutable.List<T> toScala(List<? extends T> elements) {
        scala.collection.immutable.List<T> list = List$.MODULE$.empty();
        for (int i = elements.size() - 1; i >= 0; i--) {
            list = new $colon$colon<>(elements.get(i), list);
        }
        return list;
    }

    public static <K, V> scala.collection.immutable.Map<K, V> toScala(Map<K, V> entries) {
        scala.collection.immutable.Map<K, V> map = Map$.MODULE$.empty();
        for (Map.Entry<K, V> entry : entries.entrySet()) {
            map = (scala.collection.immutable.Map<K, V>) map.updated(entry.getKey(), entry.getValue());
        }
        return map;
    }
}
