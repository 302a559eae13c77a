<!-- The first screen: where to drop files, a sample, and the recent files. -->
<script lang="ts">
  import { FileText, Folder, Presentation } from "lucide";
  import logo from "../../../../icons/icon.svg";
  import * as shell from "../../backend/commands";
  import Icon from "../../components/Icon.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/documents";
  import { actions } from "../../state/actions";
  import { notices } from "../../state/notices.svelte";
  import { preferences } from "../../state/preferences.svelte";

  const ICONS = { pdf: FileText, deck: Presentation, folder: Folder };
</script>

<div class="welcome">
  <section class="invitation">
    <img src={logo} alt="" width="96" height="96" draggable="false" />
    <h1>{t.dropHere}</h1>
    <p class="muted">{t.dropExplained}</p>
    <div class="buttons">
      <button type="button" class="primary" onclick={actions.open}>{actionText.open}</button>
      <button type="button" onclick={actions.openFolder}>{actionText.openFolder}</button>
    </div>
    <button
      type="button"
      class="quiet sample"
      onclick={() => shell.openSample().catch(notices.fail)}
    >
      <Icon icon={Presentation} />{t.trySample}
    </button>
  </section>

  {#if preferences.recent.length > 0}
    <section class="recent" aria-label={t.recent}>
      <header>
        <h2 class="muted">{t.recent}</h2>
        <button
          type="button"
          class="quiet small muted"
          onclick={() => shell.clearRecent().catch(notices.fail)}
        >
          {t.clear}
        </button>
      </header>
      <ul>
        {#each preferences.recent as { name, folder, kind }, index (index)}
          <li>
            <button
              type="button"
              class="quiet"
              title="{name}&#10;{folder}"
              onclick={() => shell.openRecent(index)}
            >
              <span class="kind muted" data-kind={kind}><Icon icon={ICONS[kind]} /></span>
              <span class="name ellipsis">{name}</span>
              <span class="folder ellipsis muted">{folder}</span>
            </button>
          </li>
        {/each}
      </ul>
    </section>
  {/if}
</div>

<style>
  .welcome {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 32px;
    height: 100%;
    padding: 16px 24px 32px;
  }

  .invitation {
    display: grid;
    justify-items: center;
    text-align: center;
    text-wrap: balance;
  }

  h1 {
    margin: 12px 0 4px;
    font-size: 20px;
    font-weight: 600;
  }

  .buttons {
    display: flex;
    gap: 8px;
    margin: 20px 0 10px;
  }

  .sample {
    color: var(--accent-text);
  }

  .recent {
    flex: none;
    width: 440px;
    padding: 6px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--chrome);
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 2px 0 2px 9px;
  }

  h2 {
    font-size: var(--small);
  }

  li button {
    display: flex;
    gap: 8px;
    width: 100%;
    justify-content: start;
  }

  .kind {
    display: flex;
  }

  .folder {
    flex: 1 1 0;
    font-size: var(--small);
    text-align: right;
  }

  @media (height < 740px) {
    .welcome {
      flex-direction: row;
    }

    .recent {
      width: clamp(280px, 38vw, 440px);
    }
  }

  @media (height < 740px) and (width < 940px) {
    .folder {
      display: none;
    }
  }
</style>
