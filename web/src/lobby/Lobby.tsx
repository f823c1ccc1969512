import "./lobby.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { address } from "../shell/address";
import { isHosted } from "../shell/screens";
import { keepFocus, Loading } from "../ui";
import { join, standing } from "./connection";
import { Elsewhere } from "./Elsewhere";
import { Hall } from "./Hall";
import { takeHostKey, wasInside } from "./identity";
import { Join } from "./Join";
import { known } from "./state";

export function Lobby() {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => keepFocus(root.current!), []);
  return (
    <div ref={root} class="lobby stack" tabIndex={-1}>
      {isHosted ? <Hosted /> : <Elsewhere />}
    </div>
  );
}

function Hosted() {
  useLayoutEffect(() => {
    const hasNewKey = takeHostKey();
    if (wasInside.peek() && (hasNewKey || standing.peek() === "outside")) join();
  }, [address.value]);
  const { welcome, roster, sheet } = known.value;
  if (!welcome) return <Join />;
  return roster && sheet ? <Hall /> : <Loading />;
}
