"""Column types that mean the same in every supported pandas."""

import numpy as np
import pandas as pd

# pandas 3 calls this "str". In pandas 2, that name would turn a missing value into the word "nan".
TEXT = pd.StringDtype("pyarrow", na_value=np.nan)
