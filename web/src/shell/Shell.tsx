import "./shell.css";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { language, say, t } from "../language";
import { Broken, Button, Empty, Icon, Toasts } from "../ui";
import { address, href } from "./address";
import { isHosted, screens } from "./screens";
import { switchTheme, theme } from "./theme";

export function Shell() {
  const [id] = address.value.path;
  const screen = id === undefined ? screens[0] : screens.find((it) => it.id === id);
  const main = useRef<HTMLElement>(null);
  const title = screen ? `${say(screen.name)} · Liza` : "Liza";
  useEffect(() => {
    document.title = title;
    document.documentElement.lang = language.value;
  }, [title, language.value]);
  useEffect(() => scrollTo(0, 0), [screen]);
  return (
    <>
      <header class="masthead">
        <Button class="skip" onClick={() => main.current?.focus()}>
          {t("Skip to the content", "Saltar al contenido")}
        </Button>
        <a class="brand" href={href("")}>
          <img src="/logo.svg" alt="" width="34" height="34" />
          <span>Liza</span>
          <small>{isHosted ? t("lobby", "sala") : t("combat lab", "laboratorio de combate")}</small>
        </a>
        <nav aria-label={t("Screens", "Pantallas")} hidden={isHosted}>
          {screens.map((it) => (
            <a key={it.id} href={href(it.id)} aria-current={it === screen ? "page" : undefined}>
              <Icon name={it.icon} size={20} />
              {say(it.name)}
            </a>
          ))}
        </nav>
        <Switches />
      </header>
      <main ref={main} class="page stack" tabIndex={-1}>
        <Guarded key={id}>{screen ? <screen.Page /> : <Missing />}</Guarded>
      </main>
      <footer class="page small muted">
        {t(
          "Liza is not affiliated with the makers of the games that it simulates.",
          "Liza no tiene relación con los creadores de los juegos que simula.",
        )}
      </footer>
      <Toasts />
    </>
  );
}

function Switches() {
  const other = language.value === "en" ? "es" : "en";
  const isDark = theme.value === "dark";
  return (
    <div class="row switches">
      <Button kind="quiet" icon="globe" onClick={() => language.keep(other)}>
        <span lang={other}>{t("Español", "English")}</span>
      </Button>
      <Button
        kind="quiet"
        icon={isDark ? "sun" : "moon"}
        label={isDark ? t("Light theme", "Tema claro") : t("Dark theme", "Tema oscuro")}
        onClick={switchTheme}
      />
    </div>
  );
}

function Guarded({ children }: { children: ComponentChildren }) {
  const [failure] = useErrorBoundary((error) => console.error(error)) as [unknown, unknown];
  return failure ? <Broken /> : <>{children}</>;
}

function Missing() {
  return (
    <Empty icon="search">
      <h1>{t("There is no such page", "Esta página no existe")}</h1>
      <a href={href("")}>{t("Go to the start", "Ir al inicio")}</a>
    </Empty>
  );
}
