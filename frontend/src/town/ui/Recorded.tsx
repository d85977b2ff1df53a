import { isExported } from "../../record/source";
import { Transport } from "../../record/Transport";
import { inWords } from "../state/clock";
import { player } from "../state/recording";

export function Recorded() {
  return (
    <Transport player={player} leapName="hour" inWords={inWords} speeds={[1, 2, 4, 16, 64]}>
      {!isExported && <a href="./">All runs</a>}
    </Transport>
  );
}
