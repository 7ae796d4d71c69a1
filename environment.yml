# From this folder: conda env create -f environment.yml
name: explainaway
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15 # as far as pgmpy goes
  - pip
  # The rest comes by pip, because conda-forge's pgmpy lags behind.
  - pip:
      - .
