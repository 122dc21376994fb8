package dev.reckoner.telemetry;

import static java.util.Objects.requireNonNull;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.config.Pem;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** Makes TLS sockets from the PEM files that the settings name. */
final class Tls {
  /** The stores never leave memory. */
  private static final char[] NO_PASSWORD = {};

  private Tls() {}

  static SSLSocketFactory sockets(MqttSettings settings) throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          settings.certFile() == null
              ? null
              : identity(settings.certFile(), requireNonNull(settings.keyFile())),
          settings.caFile() == null ? null : trust(settings.caFile()),
          null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private static KeyManager[] identity(Path certFile, Path keyFile)
      throws IOException, GeneralSecurityException {
    Certificate[] chain = Pem.certificates(certFile);
    KeyStore store = emptyStore();
    store.setKeyEntry("own", Pem.key(keyFile, chain[0]), NO_PASSWORD, chain);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, NO_PASSWORD);
    return keys.getKeyManagers();
  }

  private static TrustManager[] trust(Path caFile) throws IOException, GeneralSecurityException {
    KeyStore store = emptyStore();
    for (Certificate authority : Pem.certificates(caFile)) {
      store.setCertificateEntry("authority-" + store.size(), authority);
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    return trust.getTrustManagers();
  }

  private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
    // PKCS #12 would spend 10,000 rounds of hashing on each key that goes in or comes out.
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }
}
