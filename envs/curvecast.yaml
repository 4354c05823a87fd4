# Written by `make generated` from pins.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - charset-normalizer=3.5.2
  - cloudpickle=3.1.2
  - jinja2=3.1.6
  - joblib=1.6.0
  - llvmlite=0.50.0
  - matplotlib-base=3.11.2
  - numba=0.68.0
  - numpy=2.4.6
  - onnxruntime=1.26.0
  - pandas=3.0.6
  - pebble=5.2.0
  - pip=26.2.1
  - platformdirs=4.13.0
  - pooch=1.9.0
  - pyarrow=25.0.0
  - python-calamine=0.6.1
  - requests=2.34.2
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - seaborn-base=0.13.2
  - sympy=1.14.0
  - threadpoolctl=3.7.0
  - pip:
      - clevercsv==0.8.5
