package dev.graphloom.internal.orchestration;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.deliver.Delivery;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.prepare.Prepare;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Sealed;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a load's prepared graph, with the ends that only the store has, and commits it. */
record Preparation(Plan plan, Limits limits, Jobs jobs) {
  static final String RECEIPT = "prepared";

  /** What an earlier process committed; empty if there is nothing, or it is not whole. */
  static Optional<Receipt> committed(RunFolder folder) {
    return Sealed.intact(folder.work(RECEIPT))
        .map(Receipt::fromBytes)
        .filter(receipt -> receipt.damagedBlock(folder).isEmpty());
  }

  /** Fails, and names the file, unless it is whole. */
  static Receipt required(RunFolder folder) {
    Receipt receipt = Receipt.fromBytes(Sealed.read(folder.work(RECEIPT)));
    receipt
        .damagedBlock(folder)
        .ifPresent(
            block -> {
              throw Sealed.damaged(block.file(folder));
            });
    return receipt;
  }

  /**
   * Which keys the load lacks is known only once it is merged. So where the store has any of them,
   * it is prepared a second time, with those vertices beside its own.
   *
   * @param replaces whether the load removes what it does not make
   */
  Receipt run(Survey survey, @Nullable Opening opening, boolean replaces) {
    Receipt prepared = firstPass(survey, opening);
    List<Block> stored =
        opening == null
            ? List.of()
            : Delivery.search(opening.target(), plan, prepared, replaces, jobs);
    if (!stored.isEmpty()) {
      prepared.blocks().forEach(block -> Disk.remove(block.file(jobs.folder())));
      prepared =
          new Prepare(
                  plan,
                  MeteredSplit.watch(survey, jobs, "Preparing with stored ends"),
                  limits,
                  false,
                  stored)
              .run(jobs);
    }
    Sealed.write(jobs.folder().work(RECEIPT), prepared.toBytes());
    return prepared;
  }

  private Receipt firstPass(Survey survey, @Nullable Opening opening) {
    boolean seeks = opening != null && opening.mayBeRead();
    try {
      return new Prepare(
              plan, MeteredSplit.watch(survey, jobs, "Preparing"), limits, seeks, List.of())
          .run(jobs);
    } catch (RuntimeException e) {
      if (opening != null) {
        // Its failure, if it has one, is the cause of this one.
        opening.target();
      }
      throw e;
    }
  }
}
