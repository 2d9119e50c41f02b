"""Switch off the GPU plugin's graph optimiser as soon as TensorFlow has been imported.

On this node it computed MatMul + BiasAdd + Relu wrongly. maclab.tensorflow installed this file, and a .pth file beside
it calls install() in every process. Processes that never import TensorFlow pay nothing.
"""

import sys

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


class _TensorFlowFinder(object):
    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        if name != "tensorflow":
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path, target)  # type: Any
        if spec is not None and spec.loader is not None:
            spec.loader.exec_module = _then_cure(spec.loader.exec_module)
        return spec


def _then_cure(execute):
    # type: (Any) -> Any
    def execute_and_cure(module):
        # type: (Any) -> None
        execute(module)
        tensorflow = sys.modules["tensorflow"]
        if not tensorflow.__version__.startswith(("0.", "1.")):
            tensorflow.config.optimizer.set_experimental_options({"use_plugin_optimizers": False})

    return execute_and_cure


def install():
    # type: () -> None
    if sys.version_info[0] > 2 and not any(isinstance(finder, _TensorFlowFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _TensorFlowFinder())
