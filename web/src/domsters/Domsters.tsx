import "./domsters.css";
import "./pages.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { format, t } from "../language";
import { address } from "../shell/address";
import { Bar, Button, Empty, Icon, keepFocus, lazy, Loading, ProblemNote } from "../ui";
import { Collection } from "./Collection";
import { Details, opened } from "./Details";
import { Explore } from "./Explore";
import { unfinished } from "./fight/start";
import { Fusion } from "./Fusion";
import { link, loaded, mastery, player, refresh, trouble } from "./game";
import { Home } from "./Home";
import { Missions } from "./Missions";
import { Shop } from "./Shop";
import { Coins } from "./trinkets";
import { Venues } from "./Venues";

const Fight = lazy(async () => (await import("./fight/Fight")).Fight);
const Admin = lazy(async () => (await import("./admin/Admin")).Admin);

const pages = () =>
  [
    { id: "", name: t("Home", "Inicio"), icon: "monster", Page: Home },
    { id: "explore", name: t("Explore", "Explorar"), icon: "globe", Page: Explore },
    { id: "collection", name: t("Collection", "Colección"), icon: "grid", Page: Collection },
    { id: "fusion", name: t("Fusion Lab", "Fusión"), icon: "flask", Page: Fusion },
    { id: "arenas", name: t("Arenas", "Arenas"), icon: "shield", Page: Venues },
    { id: "missions", name: t("Missions", "Misiones"), icon: "target", Page: Missions },
    { id: "shop", name: t("Shop", "Tienda"), icon: "scales", Page: Shop },
    { id: "admin", name: t("Admin", "Administrar"), icon: "sliders", Page: Admin },
  ] as const;

export function Domsters() {
  const [, id = "", fight = ""] = address.value.path;
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The command line may have played meanwhile.
    const again = () => void refresh();
    again();
    addEventListener("focus", again);
    return () => removeEventListener("focus", again);
  }, []);
  useEffect(() => keepFocus(root.current!), []);
  useLayoutEffect(() => {
    opened.value = undefined;
    scrollTo(0, 0);
    // The button that led here has gone with its page.
    if (document.activeElement === document.body) root.current?.focus({ preventScroll: true });
  }, [id, fight]);
  const page = pages().find((it) => it.id === id);
  return (
    <div ref={root} class="domsters stack" tabIndex={-1}>
      {loaded.value && id !== "fight" ? <Top current={id} /> : <h1 class="unseen">DOMsters</h1>}
      <ProblemNote problem={trouble.value}>
        <Button size="small" icon="refresh" onClick={() => void refresh()}>
          {t("Try again", "Reintentar")}
        </Button>
      </ProblemNote>
      {!loaded.value ? (
        !trouble.value && <Loading />
      ) : id === "fight" ? (
        <Fight key={fight} id={fight} />
      ) : page ? (
        <page.Page />
      ) : (
        <Empty icon="search">{t("There is no such page", "Esta página no existe")}</Empty>
      )}
      {loaded.value && opened.value && <Details key={opened.value.id} first={opened.value} />}
    </div>
  );
}

function Top({ current }: { current: string }) {
  const { coins, mastery: rank, rewards } = player();
  return (
    <>
      <div class="hud">
        <h1>
          <span aria-hidden="true">&lt;</span>DOM<b>sters</b>
          <span aria-hidden="true">/&gt;</span>
        </h1>
        {unfinished.value && (
          <a class="button primary" href={link(`fight/${unfinished.value}`)}>
            <Icon name="swords" />
            {t("Back to the fight", "Volver al combate")}
          </a>
        )}
        <div class="rank" title={rank.needed ? `${format.number(rank.points)} / ${format.number(rank.needed)}` : ""}>
          <b>{mastery(rank.level)}</b>
          <Bar label={mastery(rank.level)} value={rank.needed ? rank.points / rank.needed : 1} thickness={5} />
        </div>
        <div class="purse">
          <Coins count={coins} />
        </div>
      </div>
      <nav class="doors" aria-label="DOMsters">
        {pages().map(({ id, name, icon }) => (
          <a key={id} href={link(id)} aria-current={id === current ? "page" : undefined}>
            <Icon name={icon} size={20} />
            {name}
            {id === "missions" && rewards.length > 0 && (
              <i>
                {rewards.length}
                <span class="unseen"> {t("to claim", "por cobrar")}</span>
              </i>
            )}
          </a>
        ))}
      </nav>
    </>
  );
}
