import { mount } from "svelte";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import App from "./App.svelte";

mount(App, { target: document.body });
