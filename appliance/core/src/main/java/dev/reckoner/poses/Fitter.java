package dev.reckoner.poses;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.reckoning.Lookahead;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.reckoning.Smoother;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns motions into pieces, a batch at a time. It samples each at the nodes of its span, with the
 * same code that makes whole poses, so it serves every algorithm, kind of axes and smoothing alike.
 */
final class Fitter {
  /** Whoever keeps track of the pieces. */
  interface Keeper {
    /** Whether the slot may have a piece of this size, in place of a finished pose. */
    boolean affords(int slot, int bytes);

    /** The slot has been given a piece, which is good for this long. */
    void made(int slot, int bytes, double spanS);
  }

  /** After this many spans that prove too long, an entity gets a finished pose. */
  private static final int TRIES = 3;

  private final @Nullable Projection projection;
  private final boolean isPlain;
  private final Keeper keeper;
  private final Consumer<Records> taker;
  private final Lookahead[] batches = new Lookahead[Motion.KINDS];
  private final Poses poses = new Poses();
  private final Samples samples = new Samples();
  private final Spans guesser;
  private final PieceFit fit;
  private final int mostBytes;

  /** One for each shape that has been needed. */
  private final List<Records> runs = new ArrayList<>();

  private long nanos;
  private double shortestSpanS;

  Fitter(
      boolean geodetic,
      @Nullable Projection projection,
      @Nullable Smoother smoother,
      Keeper keeper,
      Consumer<Records> taker) {
    this.projection = projection;
    this.keeper = keeper;
    this.taker = taker;
    isPlain = projection == null && smoother == null;
    Arrays.setAll(batches, kind -> new Lookahead(kind, !isPlain, smoother));
    guesser = new Spans(geodetic, smoother == null ? 0 : smoother.perSecond());
    fit = new PieceFit(samples, geodetic);
    mostBytes = FrameFormat.pieceBytes((geodetic ? 3 : 2) * Quintic.TERMS);
  }

  /** The size of the largest piece. */
  int mostBytes() {
    return mostBytes;
  }

  /**
   * Starts the pieces of a frame. One that would not outlast the given span is not worth making.
   */
  void begin(long frameNanos, double frameSpanS) {
    nanos = frameNanos;
    shortestSpanS = frameSpanS;
  }

  /** The piece need not last longer than the given span. */
  void add(int slot, Motion motion, double longestSpanS) {
    Lookahead batch = batches[motion.kind()];
    batch.spanS[batch.size()] = Math.min(longestSpanS, Spans.LONGEST_S);
    batch.add(slot, motion);
    if (batch.size() == Poses.CAPACITY) {
      fitAll(batch);
    }
  }

  /** Hands over every piece that has not been yet. */
  void finish() {
    for (Lookahead batch : batches) {
      fitAll(batch);
    }
    for (int i = 0; i < runs.size(); i++) {
      handOver(runs.get(i));
    }
  }

  private void fitAll(Lookahead batch) {
    for (int tries = 1; batch.size() > 0; tries++) {
      sample(batch, 0, true);
      if (tries == 1) {
        guessSpans(batch);
      }
      for (int node = 1;
          node < Quintic.NODES.length && (needsPaths(batch) || batch.rotates());
          node++) {
        sample(batch, node, needsPaths(batch));
      }
      int unfitted = 0;
      for (int i = 0; i < batch.size(); i++) {
        if (!fitOne(batch, i, tries == TRIES)) {
          batch.move(unfitted++, i);
        }
      }
      batch.keepFirst(unfitted);
    }
  }

  /** Otherwise the paths are parabolas in the port's axes, and one sample tells all. */
  private boolean needsPaths(Lookahead batch) {
    return !isPlain || batch.curves();
  }

  private void sample(Lookahead batch, int node, boolean withPaths) {
    int count = batch.size();
    if (withPaths) {
      batch.reckon(nanos, Quintic.NODES[node], poses);
      if (projection != null) {
        projection.apply(poses, count);
      }
      samples.setPaths(node, poses, count);
    } else {
      batch.reckonAttitudes(nanos, Quintic.NODES[node], poses);
    }
    if (!isPlain) {
      poses.attitudes.solve(count);
    }
    samples.setAngles(node, poses, count);
  }

  private void guessSpans(Lookahead batch) {
    for (int i = 0; i < batch.size(); i++) {
      batch.spanS[i] = Math.min(batch.spanS[i], guesser.guess(batch, samples, i, shortestSpanS));
    }
  }

  /** Writes the row's piece; or shortens its span for another try, and returns false. */
  private boolean fitOne(Lookahead batch, int i, boolean isLastTry) {
    double spanS = batch.spanS[i];
    if (batch.moves(i) && spanS > shortestSpanS) {
      fit.begin(guesser.shrinkage(batch, i));
      if (needsPaths(batch)) {
        fit.fitPath(i, spanS, batch.offsetM(i));
      }
      if (!isPlain || batch.rotates()) {
        fit.fitAttitude(i);
      }
      if (fit.excess() > 1 && !isLastTry) {
        // The error goes as the sixth power of the span.
        batch.spanS[i] *= Math.max(0.3, 0.85 / Math.cbrt(Math.sqrt(fit.excess())));
        return false;
      }
      if (fit.excess() <= 1 && keeper.affords(batch.id(i), fit.bytes())) {
        writePiece(batch, i);
        return true;
      }
    }
    writePose(batch, i);
    return true;
  }

  private void writePiece(Lookahead batch, int i) {
    double perSpan = 1 / batch.spanS[i];
    Records run = run();
    int at = run.append(batch.id(i));
    if (needsPaths(batch)) {
      fit.writePath(perSpan, run, at);
    } else {
      fit.writeParabola(batch, i, run, at);
    }
    fit.writeAttitude(i, perSpan, run, at);
    keeper.made(batch.id(i), fit.bytes(), batch.spanS[i]);
  }

  private void writePose(Lookahead batch, int i) {
    fit.finishPose(batch.moves(i));
    Records run = run();
    int at = run.append(batch.id(i));
    fit.writePoint(i, run, at);
    fit.writeAttitude(i, 0, run, at);
    keeper.made(batch.id(i), fit.bytes(), batch.moves(i) ? 0 : Double.POSITIVE_INFINITY);
  }

  /** The run of the fit's shape, with room for one more. */
  private Records run() {
    int shape = fit.shape();
    for (int i = 0; i < runs.size(); i++) {
      Records run = runs.get(i);
      if (run.shape() == shape) {
        if (run.size == Poses.CAPACITY) {
          handOver(run);
        }
        return run;
      }
    }
    runs.add(new Records(fit.bytes(), shape));
    return runs.get(runs.size() - 1);
  }

  private void handOver(Records run) {
    if (run.size > 0) {
      taker.accept(run);
      run.size = 0;
    }
  }
}
