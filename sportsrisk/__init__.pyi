from .errors import InputError as InputError
from .modelling.score.predictions import Policy as Policy
from .tables.questions import ChoiceNeededError as ChoiceNeededError
from .tables.read.sources import read_table as read_table
from .tables.variables import Choices as Choices
from .tasks.blood.check import check_load as check_load
from .tasks.estimator import estimator as estimator
from .tasks.model import Model as Model
from .tasks.model import load as load
from .tasks.race.forecasting import forecast as forecast
from .tasks.samples import example as example
from .tasks.training import compare as compare
from .tasks.training import train as train

__version__: str
