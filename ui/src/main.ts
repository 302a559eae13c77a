import { mount } from "svelte";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import App from "./App.svelte";
import { connect } from "./backend/commands";
import SecondWindow from "./features/slideshow/SecondWindow.svelte";
import { receive } from "./state/events";
import { preferences } from "./state/preferences.svelte";

if (location.hash === "#show") {
  mount(SecondWindow, { target: document.body });
} else {
  // The shell holds the defaults, so nothing is drawn until its first event, the preferences.
  void connect((event) => {
    const first = !preferences.loaded;
    receive(event);
    if (first) mount(App, { target: document.body });
  });
}
