"""Opening a prepared graph on ONNX Runtime."""

from pathlib import Path

import onnxruntime


def open_graph(path: Path, threads: int) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # done in preparation
    # Every input has a shape of its own, so plans kept for each would only pile up.
    options.enable_mem_pattern = False
    # Idle threads would otherwise spin on the cores that the other models need.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
