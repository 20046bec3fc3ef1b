package dev.graphloom.source.http;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Annotations;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.JsonFaults;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Mark;
import dev.graphloom.internal.plan.Recheck;
import dev.graphloom.internal.plan.SeenKeys;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.TableChanges;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.spi.ChangeLog;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Follows an API with {@code changes: {after: FIELD}}. It asks for the records from the mark on,
 * less the overlap, and puts those that differ from what the follower has. Now and then it asks for
 * all.
 */
record ApiLog(int connector, SourceRequest request, Recheck recheck) implements ChangeLog {
  /** Requests may be rationed, so a quick listing is not repeated at once either. */
  ApiLog(int connector, SourceRequest request) {
    this(connector, request, new Recheck(Duration.ofHours(1)));
  }

  @Override
  public Struct read(Struct cursor, Changes changes) {
    Api api = SourceRequest.connector(request, Api.class);
    TableChanges.After after = requireNonNull(api.changes());
    Struct settings =
        Struct.builder()
            .put("api", Value.of(api.name()))
            .put("key", new Value.Items(request.recordKey().stream().map(Value::of).toList()))
            .put("fields", Value.of(after.column() + " " + request.latestBy().orElse("")))
            .build();
    boolean sameKey = settings.get("key").equals(cursor.get("key"));
    boolean goesOn = sameKey && settings.get("fields").equals(cursor.get("fields"));
    if (!sameKey) {
      changes.truncate(connector);
    }
    Value due = cursor.get(Recheck.DUE);
    boolean rechecks = !goesOn || recheck.isDue(due, changes.syncs());
    Value from = rechecks ? Value.NULL : cursor.get("from");
    boolean whole = from.isNull() || api.sinceParam() == null;
    Instant began = Instant.now();
    if (rechecks) {
      // If it fails, as a long listing may that keeps changing, what is new need not wait for it.
      recheck.postpone(began, due);
    }
    SeenKeys seen = new SeenKeys();
    Highest highest = new Highest(after, began);
    if (!from.isNull()) {
      highest.offer(cursor.get("mark"));
    }
    Map<Struct, Value> latest = new HashMap<>();
    Listing.read(
        request,
        from.isNull() ? null : from.asText(),
        (item, added) -> {
          if (item instanceof Struct own) {
            Struct record = Annotations.add(own, added);
            highest.offer(record.get(after.column()));
            seen.add(key(record));
            put(record, latest, whole, changes);
          } else {
            seen.add(Mark.keyless(item));
            changes.rejectRow(
                connector,
                Mark.keyless(item),
                "malformed",
                JsonFaults.notAnObject(item),
                Json.toText(item));
          }
        });
    if (whole) {
      changes.retain(connector, seen.finish());
    }
    Mark mark = highest.mark();
    return settings.toBuilder()
        .put("mark", Value.of(mark.text()))
        .put("from", mark.from())
        .put(Recheck.DUE, rechecks ? recheck.done(began) : due)
        .build();
  }

  private Struct key(Struct record) {
    Struct picked = Values.pick(record, request.recordKey());
    return picked.values().contains(Value.NULL) ? Mark.keyless(record) : picked;
  }

  /**
   * Of the records that share a key, the one that a load keeps is put last. Unless the listing is
   * whole, that may be one that it leaves out.
   */
  private void put(Struct record, Map<Struct, Value> latest, boolean whole, Changes changes) {
    Struct key = key(record);
    Optional<Struct> kept = changes.current(connector, key);
    if (request.latestBy().isPresent()) {
      Value version = record.get(request.latestBy().get());
      Value newest = latest.get(key);
      if (newest == null && !whole && kept.isPresent()) {
        newest = kept.get().get(request.latestBy().get());
      }
      if (newest != null
          && !newest.isNull()
          && (version.isNull() || Values.compare(comparable(version), comparable(newest)) < 0)) {
        return;
      }
      latest.put(key, version);
    }
    if (!kept.equals(Optional.of(record))) {
      changes.put(connector, key, record);
    }
  }

  /** A number or a time, where text spells one. */
  private static Value comparable(Value value) {
    if (!(value instanceof Value.Text text)) {
      return value;
    }
    if (text.value().matches("-?\\d{1,30}(\\.\\d{1,30})?")) {
      return new Value.Decimal(new BigDecimal(text.value()));
    }
    try {
      return Mark.isTime(text.value())
          ? new Value.Time(
              Values.instant(
                  (Value.Time) Conversions.to(ValueType.DATETIME, value, Spelling.USUAL)))
          : value;
    } catch (Rejection e) {
      return value;
    }
  }

  /**
   * The highest value of the field. A time after the reading began does not count: a record of an
   * earlier page may have changed since, and one in the future would hide all changes until then.
   */
  private static final class Highest {
    private final TableChanges.After after;
    private final Instant began;
    private Value written = Value.NULL;
    private Value meant = Value.NULL;
    private boolean unordered;

    Highest(TableChanges.After after, Instant began) {
      this.after = after;
      this.began = began;
    }

    void offer(Value value) {
      Value next = comparable(value);
      if (value.isBlank()
          || (next instanceof Value.Time time && Values.instant(time).isAfter(began))) {
        return;
      }
      unordered |=
          !(next instanceof Value.Time || (Values.isNumber(next) && Values.isFinite(next)))
              || !(meant.isNull() || Values.comparable(next, meant));
      if (meant.isNull() || Values.compare(next, meant) > 0) {
        written = value;
        meant = next;
      }
    }

    /** Where the values have no order that is known here, each reading asks for everything. */
    Mark mark() {
      if (unordered || meant.isNull()) {
        return Mark.NONE;
      }
      return meant instanceof Value.Time
          ? Mark.ofTime(written.asText(), true, after)
          : Mark.ofNumber(meant, after);
    }
  }
}
