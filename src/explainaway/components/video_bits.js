import { h } from "explainaway/dom";
import { number, whole } from "explainaway/format";
import { sheetTable } from "explainaway/sheet";
import { resultCard } from "explainaway/signals";

export default function videoBits(part) {
  return resultCard(part, "Size of the frame", "", ({ bits, vectorBits, commonest, sheet }) => ({
    readout: [whole(bits), "bits"],
    body: [
      sheetTable(sheet),
      h(
        "p.aside",
        {},
        `Motion includes ${whole(vectorBits)} bits of vectors. All three are lossless, in the entropy code of the Sound page.`,
        ` The commonest move is ${number(commonest[0], 0)} right and ${number(commonest[1], 0)} down.`,
      ),
    ],
  }));
}
