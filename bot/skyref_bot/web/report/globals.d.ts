// What ../checker/check.js defines. The report has it as a script of its own.
type Checked = {
  ok: boolean;
  message: string;
  fingerprint?: string;
  entries?: number;
  rolls?: number;
  lastHash?: string;
};
declare function checkSkyref(report: Document): Promise<Checked>;
