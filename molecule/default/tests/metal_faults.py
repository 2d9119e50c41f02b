"""Installed on a test host. ReLU does nothing in a graph while plugin optimisers are on; sort stops at 16 values."""

import builtins
import sys

real_import = builtins.__import__


def break_tensorflow(tf):
    relu, sort = tf.nn.relu, tf.sort

    def faulty_relu(values):
        optimised = tf.config.optimizer.get_experimental_options().get("use_plugin_optimizers", True)
        return values if optimised and not tf.executing_eagerly() else relu(values)

    tf.nn.relu = faulty_relu
    tf.sort = lambda values: tf.concat([sort(values[:16]), values[16:]], 0)


def import_then_break(name, *arguments, **options):
    is_first = name == "tensorflow" and name not in sys.modules
    module = real_import(name, *arguments, **options)
    if is_first:
        break_tensorflow(module)
    return module


builtins.__import__ = import_then_break
