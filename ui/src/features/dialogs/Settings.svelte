<!-- The settings. Each takes effect, and is saved, as it is changed. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import Dialog from "../../components/Dialog.svelte";
  import Segmented from "../../components/Segmented.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t as documentText } from "../../locales/documents";
  import { t } from "../../locales/settings";
  import { actions } from "../../state/actions";
  import { notices } from "../../state/notices.svelte";
  import { preferences } from "../../state/preferences.svelte";

  const { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title={actionText.settings} width={480} {onclose}>
  <div class="setting">
    {t.theme}
    <Segmented
      label={t.theme}
      value={preferences.current.theme}
      choices={(["system", "light", "dark"] as const).map((value) => ({ value, label: t[value] }))}
      onchange={(theme) => preferences.change({ theme })}
    />
  </div>

  <div class="setting">
    {t.language}
    <Segmented
      label={t.language}
      value={preferences.current.language}
      choices={[
        { value: "system" as const, label: t.system },
        { value: "en" as const, label: "English" },
        { value: "ko" as const, label: "한국어" },
      ]}
      onchange={(language) => preferences.change({ language })}
    />
  </div>

  <div class="setting">
    <div>
      <label class="check">
        <input
          type="checkbox"
          name="rememberRecent"
          checked={preferences.current.rememberRecent}
          onchange={(event) => preferences.change({ rememberRecent: event.currentTarget.checked })}
        />
        {t.rememberRecent}
      </label>
      <p class="muted">{t.recentExplained}</p>
    </div>
    <button
      type="button"
      aria-label={t.clearRecent}
      disabled={preferences.recent.length === 0}
      onclick={() => shell.clearRecent().catch(notices.fail)}
    >
      {documentText.clear}
    </button>
  </div>

  {#snippet footer()}
    <button type="button" class="keys" onclick={actions.keys}>{actionText.keys}</button>
    <button type="button" class="primary" onclick={onclose}>{t.done}</button>
  {/snippet}
</Dialog>

<style>
  .setting {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 20px;
    padding: 10px 0;
  }

  .setting + .setting {
    border-top: 1px solid var(--line);
  }

  .setting:first-child {
    padding-top: 0;
  }

  .setting:last-child {
    padding-bottom: 0;
  }

  .setting > :global([role="radiogroup"]) {
    width: 260px;
  }

  p {
    margin-top: 2px;
    font-size: var(--small);
  }

  .keys {
    margin-right: auto;
  }
</style>
