package dev.graphloom.internal.expression;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.graphloom.internal.codec.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * CEL's equality, except that {@link Equalities} judges values of different kinds. The last
 * argument of each function numbers its site. No manifest can spell their names.
 */
final class EqualityFunctions {
  private static final String EQUAL = "@==";
  private static final String UNEQUAL = "@!=";
  private static final String IN = "@in_";

  static final Map<String, String> IN_PLACE_OF = Map.of("_==_", EQUAL, "_!=_", UNEQUAL, "@in", IN);

  /** Of a key and a map, gives the key under which to look. */
  static final String KEY = "@key";

  private EqualityFunctions() {}

  static List<CelFunctionDecl> declarations() {
    CelType any = SimpleType.DYN;
    return List.of(
        CelFunctionDecl.newFunctionDeclaration(EQUAL, overload("equal", SimpleType.BOOL, any)),
        CelFunctionDecl.newFunctionDeclaration(UNEQUAL, overload("unequal", SimpleType.BOOL, any)),
        CelFunctionDecl.newFunctionDeclaration(KEY, overload("key", any, any)),
        CelFunctionDecl.newFunctionDeclaration(
            IN,
            overload("in_list", SimpleType.BOOL, ListType.create(any)),
            overload("in_map", SimpleType.BOOL, MapType.create(any, any))));
  }

  static List<CelFunctionBinding> bindings() {
    return Stream.of(
            CelFunctionBinding.fromOverloads(
                EQUAL, bind("equal", Object.class, args -> equal(args[0], args[1], site(args)))),
            CelFunctionBinding.fromOverloads(
                UNEQUAL,
                bind("unequal", Object.class, args -> !equal(args[0], args[1], site(args)))),
            CelFunctionBinding.fromOverloads(
                KEY,
                bind(
                    "key",
                    Object.class,
                    args ->
                        args[1] instanceof Map<?, ?> map
                            ? key(args[0], map, site(args)).orElse(args[0])
                            : args[0])),
            CelFunctionBinding.fromOverloads(
                IN,
                bind("in_list", List.class, args -> isIn(args[0], (List<?>) args[1], site(args))),
                bind(
                    "in_map",
                    Map.class,
                    args -> key(args[0], (Map<?, ?>) args[1], site(args)).isPresent())))
        .flatMap(overloads -> overloads.stream())
        .toList();
  }

  private static CelOverloadDecl overload(String id, CelType result, CelType right) {
    return CelOverloadDecl.newGlobalOverload(
        "watched_" + id, result, SimpleType.DYN, right, SimpleType.INT);
  }

  private static CelFunctionBinding bind(String id, Class<?> right, CelFunctionOverload work) {
    return CelFunctionBinding.from("watched_" + id, List.of(Object.class, right, Long.class), work);
  }

  private static long site(Object[] args) {
    return (Long) args[2];
  }

  private static boolean isIn(Object value, List<?> items, long site) {
    for (Object item : items) {
      if (equal(value, item, site)) {
        return true;
      }
    }
    return false;
  }

  private static Optional<Object> key(Object key, Map<?, ?> map, long site) {
    if (map.containsKey(key)) {
      return Optional.of(key);
    } else if (CelValues.isData(map)) {
      // Its keys are all text, and too many to try at each miss.
      return Optional.of(key)
          .filter(EqualityFunctions::isPlain)
          .<Object>map(plain -> Values.canonical(CelValues.fromCel(plain)).asText())
          .filter(text -> map.containsKey(text) && equal(key, text, site));
    } else if (isPlain(key)) {
      for (Object known : map.keySet()) {
        if (equal(key, known, site)) {
          return Optional.of(known);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean equal(@Nullable Object left, @Nullable Object right, long site) {
    if (left == null || right == null) {
      return left == null && right == null;
    } else if (left instanceof Number a && right instanceof Number b) {
      // Signed and unsigned integers with the same bits can differ in their sign.
      return a.doubleValue() == b.doubleValue()
          && (a instanceof Double || b instanceof Double || a.longValue() == b.longValue());
    } else if (isPlain(left) && isPlain(right) && left.getClass() != right.getClass()) {
      return Equalities.match(site, CelValues.fromCel(left), CelValues.fromCel(right));
    } else if (left instanceof List<?> a && right instanceof List<?> b) {
      boolean same = a.size() == b.size();
      for (int i = 0; same && i < a.size(); i++) {
        same = equal(a.get(i), b.get(i), site);
      }
      return same;
    } else if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
      return a.size() == b.size()
          && a.entrySet().stream()
              .allMatch(
                  entry ->
                      key(entry.getKey(), b, site)
                          .filter(key -> equal(entry.getValue(), b.get(key), site))
                          .isPresent());
    } else if (left instanceof Optional<?> a && right instanceof Optional<?> b) {
      return equal(a.orElse(null), b.orElse(null), site);
    }
    return left.equals(right);
  }

  private static boolean isPlain(Object value) {
    return value instanceof String || value instanceof Number || value instanceof Boolean;
  }
}
