package dev.graphloom.app.init;

import java.util.List;

/** One kind of input: it gives sample records, and the source keys that name them. */
interface Sampler {
  /** An argument goes to the first that takes it. */
  List<Sampler> ALL =
      List.of(new DatabaseSampler(), new EndpointSampler(), new ApiSampler(), new FileSampler());

  boolean takes(String argument, Draft.Options options);

  /** The sources in all the arguments that it took. */
  List<Sampled> sample(List<String> arguments, Draft.Options options, Preamble preamble);
}
