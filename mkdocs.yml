# ./bootstrap manual builds this into build/manual.
site_name: Sphlume
site_description: SPH for free-surface flow
site_dir: build/manual
# Links end in .html, so the site works from a folder as it does from a server.
use_directory_urls: false
hooks:
  - scripts/manual_hooks.py

theme:
  name: material
  font: false # The theme's own come from the network.
  features:
    - navigation.sections
    - search.highlight

extra_css:
  - manual.css

plugins:
  - search

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

nav:
  - Home: index.md
  - Get started:
      - Installing: install.md
      - A first run: first_run.md
      - Gallery of examples: gallery.md
      - List of examples: examples/README.md
  - Tutorials:
      - Sloshing loads on your own tank: tutorials/tank.md
      - RAOs and loads of a moored hull: tutorials/hull.md
      - An equation of your own: tutorials/equation.md
      - Running an AQUAgpusph case: tutorials/aquagpusph.md
  - Set up a case:
      - cases.md
      - geometry.md
      - terrain.md
      - spacing.md
      - refinement.md
  - Set boundary conditions:
      - walls.md
      - motion.md
      - openings.md
  - Model waves and structures:
      - waves.md
      - porous.md
      - bodies.md
      - moorings.md
      - joints.md
      - elastic.md
  - Add more physics:
      - fluids.md
      - viscosity.md
      - heat.md
      - granular.md
  - Run a case:
      - restart.md
      - mpi.md
      - aquagpusph.md
      - troubleshooting.md
  - Get results:
      - seeing.md
      - output.md
      - loads.md
      - averages.md
      - analysis.md
  - Use Python:
      - python.md
      - python_cases.md
      - Parameter sweeps: sweeps.md
      - notebooks.md
  - Judge the results:
      - converge.md
      - checks.md
      - validation.md
      - performance.md
  - Change the physics:
      - model.md
      - formulas.md
      - components.md
      - extending.md
  - Look up:
      - Reference of elements: elements.md
      - Reference of tools: tools.md
      - CHANGELOG.md
  - Work on Sphlume:
      - architecture.md
      - contributing.md
