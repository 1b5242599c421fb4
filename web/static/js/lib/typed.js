// Text as a Chinese keyboard types it.

/** With full-width digits, letters and punctuation as their ASCII forms. */
export const narrow = (text) => text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
