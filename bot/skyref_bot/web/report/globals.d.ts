// What ../verify.js defines. It is a classic script, shared with the checker page.
declare const checkSkyref: {
  (value: string): Promise<{ ok: boolean; message: string; entries?: number; rolls?: number; lastHash?: string }>;
  sha256(text: string): string;
};
