export const PARTIAL_CODE = 'any lines that a code editor does not draw: scroll it and read again';
