site_name: scopa
site_description: The rules of Scopa and its family, for Python.
use_directory_urls: false
theme:
  name: material
  font: false
  palette: { primary: teal }
  icon: { logo: material/cards-playing }
  features: [content.code.copy, navigation.footer, navigation.sections]
hooks: [scripts/docs_hooks.py]
validation: { anchors: warn, omitted_files: warn }
markdown_extensions:
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [scripts/docs_reference.py]
            filters: ["!^_"]
            inherited_members: [describe]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_overloads: false
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            heading_level: 3
nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - The game:
      - Rules: rules.md
      - Variants: variants.md
      - Glossary: glossary.md
  - Guides:
      - With real cards: guides/real-cards.md
      - Learn to play: guides/learn-to-play.md
      - Build a game: guides/embedding.md
      - The web table: guides/web-table.md
      - Languages: guides/languages.md
      - Write a variant: guides/variants.md
      - Write a bot: guides/bots.md
      - Compare bots: guides/arena.md
      - Hints and reviews: guides/analysis.md
      - The command: command.md
  - Formats:
      - Game records: records.md
      - The bot protocol: protocol.md
  - Reference:
      - What you need: reference/index.md
      - Playing: reference/playing.md
      - Cards and states: reference/values.md
      - Events, saves and errors: reference/wire.md
      - Rules and parts: reference/rules.md
      - Bots and analysis: reference/bots.md
      - The arena: reference/arena.md
      - Records: reference/records.md
      - Other modules: reference/modules.md
  - Advanced:
      - The master bot: guides/master.md
      - Compiled search: guides/search.md
      - Reinforcement learning: guides/learning.md
      - Expert iteration: guides/expert-iteration.md
      - The kernel's reference: reference/fast.md
      - Learning's reference: reference/rl.md
  - The project:
      - Performance and strength: performance.md
      - Changelog: changelog.md
      - Stability: stability.md
      - Architecture and contributing: contributing.md
