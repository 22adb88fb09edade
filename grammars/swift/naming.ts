/** What a new name means for Swift. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  keywords: `as associatedtype break case catch class continue default defer deinit do else enum extension fallthrough
    false fileprivate for func guard if import in init inout internal is let nil operator private protocol public repeat
    rethrows return self Self static struct subscript super switch throw throws true try typealias var where while _`,
  protocol: /\b(init|deinit|subscript|func callAsFunction)\b|@(objc|IB[A-Z]\w+)\b/,
  inherited:
    /\bvar (body|id|description|errorDescription|rawValue)\b|\bfunc (hash\(into|encode\(to|make(UI|NS)View|update(UI|NS)View)/,
  override: /\boverride\b/,
  namedArgument: /^value_argument(_label)?$/,
  isExposed: ({ symbol, ownerHead }) =>
    symbol.kind !== "method" && /\b(Cod|Decod|Encod)able\b|: String\b|@Model\b/.test(ownerHead),
};
