// Import this before uPlot. In the C locale WebKitGTK gives "C" as the language, which is no
// language tag, and uPlot throws on that as it loads.

try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
