package dev.reckoner.collections;

/**
 * Fixed-size records by slot, side by side in pages of bytes. A page is made when its first slot is
 * used, so memory follows the exercise and not the table's limit.
 */
public final class Slab {
  private static final int PAGE_SHIFT = 9;
  private static final int PAGE_SLOTS = 1 << PAGE_SHIFT;

  private final byte[][] pages;
  private final int recordBytes;

  public Slab(int slots, int recordBytes) {
    this.recordBytes = recordBytes;
    pages = new byte[(slots + PAGE_SLOTS - 1) / PAGE_SLOTS][];
  }

  /** Makes sure that the slot has its record. */
  public void reserve(int slot) {
    if (pages[slot >>> PAGE_SHIFT] == null) {
      pages[slot >>> PAGE_SHIFT] = new byte[PAGE_SLOTS * recordBytes];
    }
  }

  public byte[] page(int slot) {
    return pages[slot >>> PAGE_SHIFT];
  }

  /** Where the slot's record starts in its page. */
  public int offset(int slot) {
    return (slot & (PAGE_SLOTS - 1)) * recordBytes;
  }
}
