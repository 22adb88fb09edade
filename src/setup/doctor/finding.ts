/** What one of the doctor's checks found. */
export interface Finding {
  check: string;
  /** Only `fail` changes the exit status. */
  status: "ok" | "warn" | "skip" | "fail";
  detail: string;
  /** Every failure has one. */
  fix?: string;
}

export function passed(check: string, detail: string): Finding {
  return { check, status: "ok", detail };
}

export function failed(check: string, detail: string, fix: string): Finding {
  return { check, status: "fail", detail, fix };
}
