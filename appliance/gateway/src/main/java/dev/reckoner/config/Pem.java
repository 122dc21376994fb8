package dev.reckoner.config;

import dev.reckoner.input.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads certificates and keys as OpenSSL writes them. No error quotes a file's content. */
public final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----([^-]*+)-----END ");
  private static final int DER_SEQUENCE = 0x30;
  private static final int DER_OCTETS = 0x04;
  private static final byte[] DER_ZERO = {2, 1, 0};

  private Pem() {}

  /** At least one certificate. */
  public static Certificate[] certificates(Path file) throws IOException {
    List<Certificate> certificates = new ArrayList<>();
    try {
      for (Matcher block = BLOCK.matcher(TextFiles.readSmall(file)); block.find(); ) {
        if (block.group(1).endsWith("CERTIFICATE")) {
          certificates.add(
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(content(block))));
        }
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException("holds a damaged certificate", e);
    } catch (CharacterCodingException e) {
      throw new IOException("not PEM text; convert DER with: openssl x509 -inform der", e);
    }
    if (certificates.isEmpty()) {
      throw new IOException("holds no PEM certificate (BEGIN CERTIFICATE)");
    }
    return certificates.toArray(Certificate[]::new);
  }

  /** The private key that goes with a certificate. */
  public static PrivateKey key(Path file, Certificate certificate) throws IOException {
    String text = TextFiles.readSmall(file);
    if (text.contains("ENCRYPTED PRIVATE KEY") || text.contains(",ENCRYPTED")) {
      throw new IOException("the key is encrypted; make a plain copy with: openssl pkey");
    }
    String algorithm = certificate.getPublicKey().getAlgorithm();
    try {
      for (Matcher block = BLOCK.matcher(text); block.find(); ) {
        if (block.group(1).endsWith("PRIVATE KEY")) {
          byte[] pkcs8 =
              block.group(1).equals("PRIVATE KEY")
                  ? content(block)
                  : toPkcs8(content(block), certificate);
          return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        }
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException("damaged, or not an " + algorithm + " key like its certificate's", e);
    }
    throw new IOException("holds no PEM key (BEGIN PRIVATE KEY)");
  }

  private static byte[] content(Matcher block) {
    return Base64.getMimeDecoder().decode(block.group(2));
  }

  /**
   * The JDK reads only PKCS #8, which is an "RSA" or "EC" key behind the same algorithm identifier
   * that opens the certificate's public key.
   */
  private static byte[] toPkcs8(byte[] key, Certificate certificate) {
    byte[] publicKey = certificate.getPublicKey().getEncoded();
    int at = 2 + (publicKey[1] < 0 ? publicKey[1] & 0x7F : 0);
    byte[] algorithm = Arrays.copyOfRange(publicKey, at, at + 2 + publicKey[at + 1]);
    return der(DER_SEQUENCE, DER_ZERO, algorithm, der(DER_OCTETS, key));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xFF) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7F) {
      out.write(0x81);
    }
    out.write(length);
    Stream.of(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
