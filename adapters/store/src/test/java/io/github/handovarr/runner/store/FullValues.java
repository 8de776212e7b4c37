package io.github.handovarr.runner.store;

import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;

/** Makes values with every field set, found by reflection, so that a field that the store forgets fails a test. */
final class FullValues {
    private final Random random;

    FullValues(long seed) {
        random = new Random(seed);
    }

    <T> T of(Class<T> type) {
        try {
            return type.cast(make(type));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a " + type, e);
        }
    }

    private Object make(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] of = generic.getActualTypeArguments();
            if (generic.getRawType().equals(Optional.class)) {
                return Optional.of(make(of[0]));
            }
            if (generic.getRawType().equals(Map.class)) {
                var map = new LinkedHashMap<Object, Object>();
                while (map.size() < 2) {
                    map.put(make(of[0]), make(of[1]));
                }
                return map;
            }
            return List.of(make(of[0]), make(of[0]));
        }
        Class<?> raw = (Class<?>) type;
        if (raw.isEnum()) {
            return raw.getEnumConstants()[random.nextInt(raw.getEnumConstants().length)];
        }
        if (raw.isRecord()) {
            return record(raw);
        }
        if (raw.isSealed()) {
            return make(raw.getPermittedSubclasses()[random.nextInt(raw.getPermittedSubclasses().length)]);
        }
        if (raw.isInterface()) {
            return immutable(raw);
        }
        return switch (raw.getSimpleName()) {
            case "String" -> "it's \"é\"\n\0\ud83d " + random.nextInt();
            case "boolean", "Boolean" -> random.nextBoolean();
            case "int" -> random.nextInt();
            case "double" -> random.nextDouble();
            case "long", "Long" -> random.nextLong();
            case "OptionalLong" -> OptionalLong.of(random.nextLong());
            case "Instant" -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
            case "Duration" -> Duration.ofNanos(random.nextLong());
            case "FingerprintSet" -> FingerprintSet.of(random.longs(3));
            default -> throw new AssertionError("Teach this class, and the store, about " + raw);
        };
    }

    private Object record(Class<?> type) throws ReflectiveOperationException {
        var types = new ArrayList<Class<?>>();
        var values = new ArrayList<Object>();
        for (RecordComponent component : type.getRecordComponents()) {
            types.add(component.getType());
            values.add(make(component.getGenericType()));
        }
        return type.getConstructor(types.toArray(Class<?>[]::new)).newInstance(values.toArray());
    }

    private Object immutable(Class<?> type) throws ReflectiveOperationException {
        Object builder = type.getMethod("builder").invoke(null);
        for (Field field :
                builder.getClass().getSuperclass().getEnclosingClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers())) {
                Method getter = type.getMethod(field.getName());
                Class<?> returned = getter.getReturnType();
                Class<?> taken = Collection.class.isAssignableFrom(returned) ? Iterable.class : returned;
                accessible(builder, field.getName(), taken).invoke(builder, make(getter.getGenericReturnType()));
            }
        }
        return accessible(builder, "build").invoke(builder);
    }

    private static Method accessible(Object target, String name, Class<?>... parameters) throws NoSuchMethodException {
        Method method = target.getClass().getMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }
}
