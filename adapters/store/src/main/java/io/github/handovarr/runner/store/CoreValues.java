package io.github.handovarr.runner.store;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells Jackson what annotations would, since the core has none. An interface with a nested {@code Builder} is read
 * through that builder. A sealed interface is stored with the simple name of its record under {@code @type}.
 */
final class CoreValues extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Class<?> findPOJOBuilder(AnnotatedClass type) {
        return builder(type.getRawType()).orElse(null);
    }

    /** A generated class is private to the core, so a value is written as its interface. */
    @Override
    public JavaType refineSerializationType(MapperConfig<?> config, Annotated member, JavaType type) {
        return type.getInterfaces().stream()
                .filter(face -> builder(face.getRawClass()).isPresent())
                .findAny()
                .orElse(type);
    }

    @Override
    public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
        return isGetter(member) || isSetter(member) ? member.getName() : null;
    }

    @Override
    public @Nullable PropertyName findNameForSerialization(Annotated member) {
        return isGetter(member) ? PropertyName.USE_DEFAULT : null;
    }

    @Override
    public @Nullable PropertyName findNameForDeserialization(Annotated member) {
        return isSetter(member) ? PropertyName.USE_DEFAULT : null;
    }

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated type) {
        return isSealed(type)
                ? JsonTypeInfo.Value.construct(
                        JsonTypeInfo.Id.SIMPLE_NAME, JsonTypeInfo.As.PROPERTY, "@type", null, false, true, null)
                : null;
    }

    @Override
    public @Nullable List<NamedType> findSubtypes(Annotated type) {
        return isSealed(type)
                ? Stream.of(type.getRawType().getPermittedSubclasses())
                        .map(NamedType::new)
                        .toList()
                : null;
    }

    private static boolean isSealed(Annotated type) {
        return type instanceof AnnotatedClass
                && type.getRawType().isInterface()
                && type.getRawType().isSealed();
    }

    private static boolean isGetter(Annotated member) {
        return member.getAnnotated() instanceof Method getter
                && builder(getter.getDeclaringClass()).stream()
                        .flatMap(builder -> Stream.of(builder.getMethods()))
                        .anyMatch(setter -> belongTogether(getter, setter));
    }

    /** A builder's methods return the builder, which is nested in the value's interface. */
    private static boolean isSetter(Annotated member) {
        return member.getAnnotated() instanceof Method setter
                && Stream.ofNullable(setter.getReturnType().getEnclosingClass())
                        .flatMap(value -> Stream.of(value.getMethods()))
                        .anyMatch(getter -> belongTogether(getter, setter));
    }

    /** A stored field has a getter and a setter of one name and type. Derived values and overloads have not. */
    private static boolean belongTogether(Method getter, Method setter) {
        return getter.getName().equals(setter.getName())
                && getter.getParameterCount() == 0
                && setter.getParameterCount() == 1
                && setter.getParameterTypes()[0].isAssignableFrom(getter.getReturnType());
    }

    private static Optional<Class<?>> builder(Class<?> value) {
        return Stream.of(value.getDeclaredClasses())
                .filter(nested -> value.isInterface() && nested.getSimpleName().equals("Builder"))
                .findAny();
    }
}
