package dev.graphloom.source.s3;

import dev.graphloom.spi.storage.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** Sends an object in one request, or in parts if it outgrows one. Only one part is in memory. */
final class S3Upload extends ObjectStore.Upload {
  private static final int FIRST_PART_BYTES = 8 << 20;

  /** Parts double after so many, since an object may have only 10,000. */
  private static final int PARTS_OF_ONE_SIZE = 1_500;

  private final S3Store store;
  private final S3Client client;
  private final S3Key key;
  private final Part part = new Part();
  private final List<CompletedPart> sent = new ArrayList<>();
  private @Nullable String uploadId;

  /** Can be read without a copy, and again for each attempt. */
  private static final class Part extends ByteArrayOutputStream {
    synchronized InputStream content() {
      return new ByteArrayInputStream(buf, 0, count);
    }
  }

  S3Upload(S3Store store, S3Client client, S3Key key) {
    this.store = store;
    this.client = client;
    this.key = key;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      if (room() == 0) {
        sendPart();
      }
      int count = Math.min(length - done, room());
      part.write(bytes, offset + done, count);
      done += count;
    }
  }

  private int room() {
    return (FIRST_PART_BYTES << (sent.size() / PARTS_OF_ONE_SIZE)) - part.size();
  }

  private void sendPart() {
    if (uploadId == null) {
      uploadId =
          store
              .ask(
                  "write",
                  key,
                  () ->
                      client.createMultipartUpload(
                          start -> start.bucket(key.bucket()).key(key.name())))
              .uploadId();
    }
    UploadPartRequest request =
        UploadPartRequest.builder()
            .bucket(key.bucket())
            .key(key.name())
            .uploadId(uploadId)
            .partNumber(sent.size() + 1)
            .build();
    String tag = store.ask("write", key, () -> client.uploadPart(request, body())).eTag();
    sent.add(CompletedPart.builder().partNumber(request.partNumber()).eTag(tag).build());
    part.reset();
  }

  private RequestBody body() {
    return RequestBody.fromContentProvider(part::content, part.size(), contentType());
  }

  /** So that a browser shows a report, and does not save it. */
  private String contentType() {
    return key.name().endsWith(".html") ? "text/html" : "application/octet-stream";
  }

  @Override
  public void commit() {
    if (uploadId == null) {
      store.ask(
          "write",
          key,
          () -> client.putObject(put -> put.bucket(key.bucket()).key(key.name()), body()));
      return;
    }
    sendPart();
    store.ask(
        "write",
        key,
        () ->
            client.completeMultipartUpload(
                end ->
                    end.bucket(key.bucket())
                        .key(key.name())
                        .uploadId(uploadId)
                        .multipartUpload(all -> all.parts(sent))));
    uploadId = null;
  }

  @Override
  public void close() {
    String unfinished = uploadId;
    uploadId = null;
    if (unfinished != null) {
      store.ask(
          "remove the parts of",
          key,
          () ->
              client.abortMultipartUpload(
                  abort -> abort.bucket(key.bucket()).key(key.name()).uploadId(unfinished)));
    }
  }
}
