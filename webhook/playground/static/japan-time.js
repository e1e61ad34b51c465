// The bot's days are Japan's, wherever the browser is.
const inJapan = (parts) => new Intl.DateTimeFormat("ja", { timeZone: "Asia/Tokyo", ...parts }).format;

export const dayOf = inJapan({ month: "long", day: "numeric", weekday: "short" });
export const timeOf = inJapan({ hour: "numeric", minute: "2-digit" });
