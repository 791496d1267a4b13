const PATHS = {
  panel: 'M2.5 3.5h11v9h-11zM9.5 3.5v9',
  tab: 'M9 3h4v4M13 3 8 8M11.5 9.5v3.5H3V4.5h3.5',
  terminal: 'm3 4.5 3.5 3.5L3 11.5M8.5 12H13',
  archive: 'M2 3h12v3H2zM3 6v7h10V6M6.5 9h3',
  chevron: 'm6 3.5 4.5 4.5L6 12.5',
  order: 'M5 13V3M2.5 5.5 5 3l2.5 2.5M11 3v10M8.5 10.5 11 13l2.5-2.5',
  good: 'm3.5 8.5 3 3 6-7',
  warn: 'M8 3.5V9M8 12v.1',
  bad: 'm4.5 4.5 7 7M11.5 4.5l-7 7',
  plain: 'M8 8v.1',
  person: 'M8 3a2.2 2.2 0 1 0 .01 0M3.5 13c.5-4 8.5-4 9 0',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({name}: {name: IconName}) => (
  <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
