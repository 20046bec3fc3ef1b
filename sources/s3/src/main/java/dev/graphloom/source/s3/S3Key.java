package dev.graphloom.source.s3;

import dev.graphloom.graph.LoadException;

/**
 * The parts of a location.
 *
 * @param root its scheme and bucket, with a slash at the end
 */
record S3Key(String root, String bucket, String name) {
  static S3Key of(String location) {
    int start = location.indexOf("://") + 3;
    int end = (location + "/").indexOf('/', start);
    if (end == start) {
      throw new LoadException("a bucket's name must follow " + location.substring(0, start));
    }
    return new S3Key(
        location.substring(0, end) + "/",
        location.substring(start, end),
        location.substring(Math.min(end + 1, location.length())));
  }

  @Override
  public String toString() {
    return root + name;
  }
}
