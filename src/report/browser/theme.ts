/** Okabe and Ito's palette, which is distinguishable with any colour vision. */
const PALETTE = ['#0072b2', '#009e73', '#e69f00', '#cc79a7', '#56b4e9', '#d55e00', '#6b7280'];
const [blue, green, amber, pink] = PALETTE;
export const COLORS = { blue, green, amber, pink };
export const INK = '#1b2733';
export const MUTED = '#5d6b7a';
export const RULE = '#e4e9ee';

/** The options that all charts share. */
export const BASE_OPTIONS = {
  animation: false,
  color: PALETTE,
  textStyle: { fontFamily: 'system-ui, sans-serif', color: MUTED },
};

export const legend = { type: 'scroll', top: 0, left: 0, itemWidth: 14, itemHeight: 8, textStyle: { color: MUTED } };
